"""A pygame toy: the left button drops a crate, and a swipe with the right button cuts."""

import pygame

import carom

SIZE = (800, 600)


def main() -> None:
    """Runs until the window is closed."""
    screen, frames = pygame.display.set_mode(SIZE), pygame.time.Clock()
    world, clock = carom.World(pixels_per_meter=50, y_axis="down"), carom.Clock()
    world.add(carom.chain([(0, 300), (100, 560), (700, 560), (800, 300)]), type="fixed")
    world.add(carom.circle(60, restitution=0.6), at=(200, 100))
    blade = world.blade(push=40)
    while True:
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return
            if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
                world.add(carom.rect(70, 70), at=event.pos)
        if pygame.mouse.get_pressed()[2]:
            blade.move_to(pygame.mouse.get_pos())
        else:
            blade.lift()
        world.step(clock.advance(world, frames.tick(120) / 1000))
        world.draw(screen, alpha=clock.alpha)
        pygame.display.flip()


if __name__ == "__main__":
    main()
