record Reload(int Id);
record Quit();
class Pause {}
enum Op { Flush, Drop, Sync }

class Worker {
    void sender(ChannelWriter<object> writer) { writer.TryWrite(new Reload(1)); }
    object passer() { return new Pause(); }
    void constant(ChannelWriter<Op> writer) { writer.TryWrite(Op.Flush); }
    bool bystander(object command, Op op) { return command is Reload || op == Op.Flush; }

    int loop(object command, Op op) {
        if (command is Pause p) { pause(); } else if (command is Quit) { quit(); }
        switch (op) {
            case Op.Flush:
            case Op.Sync:
                flush();
                break;
            case Op.Drop:
                quit();
                break;
        }
        return command switch { Reload { Id: > 0 } => reload(), Quit => quit(), _ => 0 };
    }

    int reload() => 0;
    int quit() => 0;
    void pause() {}
    void flush() {}
}
