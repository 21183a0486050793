import io

import numpy as np
import pygame
from PIL import Image
from pytest import approx

import carom


def color_at(picture, view, point):
    x, y = view.to_pixels(point)
    return tuple(picture[int(y), int(x)])


def test_bodies_are_where_the_view_says_in_their_own_colours(world, ball):
    world.add(carom.sprite(np.full((4, 4, 3), (10, 200, 30), np.uint8), pixel_size=0.25), at=(2, 3))
    ball.data = {"color": "white"}
    view = world.view((320, 200), ((-4, 0), (4, 5)))
    picture = world.render(view)
    assert (picture.shape, picture.dtype, view.scale) == ((200, 320, 3), np.uint8, 40)
    assert (view.to_pixels((-4, 5)), view.to_world((320, 200))) == ((0, 0), (4, 0))
    assert min(color_at(picture, view, (-0.2, 3))) > 200
    assert color_at(picture, view, (2, 3)) == (10, 200, 30)
    assert max(color_at(picture, view, (-2.5, 3.5))) < 60


def test_a_body_keeps_its_colour_when_others_go(world, ball):
    other, view = world.add(carom.rect(1, 1), at=(2, 3)), world.view()
    before = color_at(world.render(view), view, ball.at - (0.2, 0))
    other.remove()
    assert color_at(world.render(view), view, ball.at - (0.2, 0)) == before


def test_a_surface_gets_the_same_picture_or_only_the_bodies():
    world = carom.World(pixels_per_meter=50, y_axis="down")
    world.add(carom.rect(40, 40), at=(50, 30), data={"color": "white"})
    surface = pygame.Surface((200, 100))
    world.draw(surface)
    own_pixels = world.view((200, 100), ((0, 0), (200, 100)))
    assert (pygame.surfarray.array3d(surface).swapaxes(0, 1) == world.render(own_pixels)).all()
    surface.fill("red")
    world.draw(surface, clear=False)
    assert surface.get_at((150, 50)) == pygame.Color("red")
    assert min(surface.get_at((50, 30))) > 200


def test_a_notebook_gets_a_picture_and_a_film(world, ball):
    still = Image.open(io.BytesIO(world._repr_png_()))
    assert (np.asarray(still.convert("RGB")) == world.render()).all()
    film = world.film(30)
    assert Image.open(io.BytesIO(film.gif)).n_frames == approx(16, abs=1)
    assert film._repr_html_().startswith("<img")
    assert world.steps == 0


def test_an_empty_world_has_a_picture():
    assert carom.World().render().ndim == 3
