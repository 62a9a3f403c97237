// Breadth-first search from all exits at once.
"use strict";

const rows = require("fs").readFileSync(0, "utf8").trim().split(/\s+/).slice(2);
// With a wall after each row, cells can be numbered without a step wrapping round.
const stride = rows[0].length + 1;
const plan = rows.join("#");

const seconds = new Array(plan.length).fill(Infinity);
const queue = [];
for (let cell = 0; cell < plan.length; cell++) {
  if (plan[cell] === "X") {
    seconds[cell] = 0;
    queue.push(cell);
  }
}
// The loop also meets the cells that are pushed while it runs.
for (const cell of queue) {
  for (const next of [cell - stride, cell - 1, cell + 1, cell + stride]) {
    if (seconds[next] === Infinity && plan[next] !== "#") {
      seconds[next] = seconds[cell] + 1;
      queue.push(next);
    }
  }
}

const last = seconds.reduce((most, time, cell) => (plan[cell] === "P" ? Math.max(most, time) : most), 0);
console.log(last === Infinity ? "trapped" : String(last));
