enum Command { case refresh(id: Int), stop, drain }
struct Pause {}

func send(_ command: Command) {}
func sender() { send(.refresh(id: 1)) }
func passer() -> Any { return Pause() }
func constant(stream: Continuation) { stream.yield(Command.drain) }
func bystander(command: Command) -> Bool { return command == Command.drain }

func loop(command: Command, other: Any) {
    switch command {
    case .refresh(let id): reload()
    case .stop: quit()
    case Command.drain: flush()
    }
    if let message = other as? Pause { pause() } else { quit() }
    if other is Pause { pause() }
}

func reload() {}
func quit() {}
func pause() {}
func flush() {}
