// A beginner's monkey is at the foot of the ladder, which is below a phone's first screen.

document.querySelector(".ladder .offered").scrollIntoView({ block: "nearest" });
