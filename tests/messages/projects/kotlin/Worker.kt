sealed class Command {
    data class Reload(val id: Int) : Command()
    object Quit : Command()
    object Pause : Command()
}
enum class Op { FLUSH, DROP }

fun sender(channel: Channel<Command>) { channel.trySend(Command.Reload(1)) }
fun passer(): Command { return Command.Pause }
fun constant(channel: Channel<Op>) { channel.trySend(Op.FLUSH) }
fun bystander(command: Command, op: Op): Boolean { return command is Command.Reload || op == Op.FLUSH }

fun loop(command: Command, op: Op) {
    when (command) {
        is Command.Reload -> reload()
        Command.Quit -> quit()
        else -> {}
    }
    if (command is Command.Pause) { pause() } else { quit() }
    when (op) {
        Op.FLUSH -> flush()
        Op.DROP -> quit()
    }
}

fun reload() {}
fun quit() {}
fun pause() {}
fun flush() {}
