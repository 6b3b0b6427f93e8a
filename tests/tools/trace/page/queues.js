// A property: at every step of a random program, the page's queues are the runtime's.
// $QUEUE_WITNESS runs a program, writes its page, and prints what it read from the runtime.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { press, scratch, walk, withPage } from "./browser.js";

const SEEDS = 8;
const CHANNELS = 3;

// Park and Miller's generator. The function that it returns gives a number below its argument.
function generator(seed) {
  let state = seed * 7919;
  return (bound) => (state = (state * 48271) % 2147483647) % bound;
}

function randomProgram(below) {
  let sent = 0;
  const several = (count, make) => Array.from({ length: count }, (_, i) => make(i)).join("\n");
  const send = () => `c${below(CHANNELS)} <- ${++sent}`;
  const receive = () => `v = <-c${below(CHANNELS)}`;
  const cases = () => several(2 + below(2), () => `case ${[send, receive][below(2)]()}:`);
  const select = () => `select {\n${cases()}\n${below(4) === 0 ? "default:" : ""}\n}`;
  const pause = () => "runtime.Gosched()";
  const operations = [send, send, receive, receive, select, select, pause];
  const operation = () =>
    below(40) === 0 ? `close(c${below(CHANNELS)})` : operations[below(operations.length)]();
  const goroutine = () =>
    `go func() {\ndefer func() { recover() }()\n${several(2 + below(5), operation)}\n}()`;
  return `package main
import "runtime"
var v int
func main() {
${several(CHANNELS, (i) => `c${i} := make(chan int, ${below(4)})`)}
${several(4 + below(10), goroutine)}
${several(4, pause)}
${several(CHANNELS, (i) => `func() { defer func() { recover() }(); close(c${i}) }()`)}
${several(2, pause)}
}
`;
}

for (let seed = 1; seed <= SEEDS; seed++) {
  await test(`has the runtime's queues at every step of program ${seed}`, async () => {
    const below = generator(seed);
    const [program, path] = [join(scratch, "random.go"), join(scratch, "random.html")];
    writeFileSync(program, randomProgram(below));
    const limit = seed % 2 === 0 ? 30 + below(60) : 100_000; // Half of them drop their first events.
    const truth = JSON.parse(execFileSync(process.env.QUEUE_WITNESS, [program, path, `${limit}`]));

    await withPage(path, async (page) => {
      await press(page, "l");
      const steps = await walk(page);
      assert.equal(steps.length, truth.length);
      steps.forEach(({ sentence, boxes, rows }, step) => {
        const { channels, queues, inHand } = truth[step];
        const where = `step ${step}: ${sentence}`;
        for (const [name, cells] of Object.entries(channels)) {
          assert.deepEqual(rows[name] ?? [[], [], []], cells, `${name} at ${where}`);
        }
        for (const [name, queue] of Object.entries(queues)) {
          const drawn = (boxes[name] ?? []).filter((g) => !inHand.includes(g));
          assert.deepEqual(drawn, queue, `${name} at ${where}`);
        }
      });
    });
  });
}
