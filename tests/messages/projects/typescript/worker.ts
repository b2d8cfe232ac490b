enum Op { Flush, Drop }
class Pause {}
type Command = { type: "reload"; id: number } | { type: "restart" } | { type: "quit" };

function sender(port: MessagePort) { port.postMessage({ type: "reload", id: 1 }); }
function passer(queue: unknown[]) { const message = new Pause(); queue.push(message); }
function constant(port: MessagePort) { port.postMessage({ op: Op.Flush }); }
function bystander(port: MessagePort) { port.postMessage({ label: "reload", kind: "reload" }); }

function loop(command: Command, other: unknown, op: Op) {
  switch (command.type) {
    case "reload":
    case "restart":
      reload();
      break;
    case "quit":
      quit();
  }
  if (other instanceof Pause) pause(); else quit();
  if (op === Op.Flush) { flush(); } else if (op === Op.Drop) { quit(); }
}

function reload() {}
function quit() {}
function pause() {}
function flush() {}
