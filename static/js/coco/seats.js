// In place of a container query, which Safari 15 lacks: tells seats.css how much room each player's card has.

const CRAMPED_EM = 9.5;
const ROOMY_EM = 15;

export function fitSeats(board) {
  const seats = board.find(".coco-seats");
  new ResizeObserver(() => {
    const width = seats.firstElementChild.offsetWidth / parseFloat(getComputedStyle(seats).fontSize);
    seats.classList.toggle("cramped", width <= CRAMPED_EM);
    seats.classList.toggle("roomy", width >= ROOMY_EM);
  }).observe(board.root);
}
