import java.util.concurrent.BlockingQueue;

sealed interface Command {
    record Reload(int id) implements Command {}
    record Quit() implements Command {}
    record Pause() implements Command {}
}
enum Op { FLUSH, DROP }

class Worker {
    void sender(BlockingQueue<Command> queue) { queue.offer(new Command.Reload(1)); }
    Command passer() { return new Command.Pause(); }
    void constant(BlockingQueue<Op> queue) { queue.offer(Op.FLUSH); }
    boolean bystander(Command command, Op op) { return command instanceof Command.Reload || op == Op.FLUSH; }

    void loop(Command command, Op op) {
        switch (command) {
            case Command.Reload r -> reload();
            case Command.Quit q -> quit();
            default -> {}
        }
        if (command instanceof Command.Pause p) { pause(); } else { quit(); }
        switch (op) {
            case FLUSH:
                flush();
                break;
            case DROP:
                quit();
        }
    }

    void reload() {}
    void quit() {}
    void pause() {}
    void flush() {}
}
