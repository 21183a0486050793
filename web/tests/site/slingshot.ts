/** A full pull in the tutorial's game, aimed at the foot of the tower: from and to, as shares of the canvas. */
export const SHOT = [
  [150 / 800, 300 / 450],
  [50 / 800, 305 / 450],
];
