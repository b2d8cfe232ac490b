sealed trait Command
case class Reload(id: Int) extends Command
case object Quit extends Command
class Pause extends Command
case object Flush extends Command

object Worker {
  def sender(actor: ActorRef): Unit = actor ! Reload(1)
  def passer(): Command = new Pause()
  def constant(actor: ActorRef): Unit = actor.tell(Flush)
  def bystander(command: Command): Boolean = command.isInstanceOf[Reload] || command == Flush

  def loop(command: Command): Unit = command match {
    case Reload(id) => reload()
    case Quit => quit()
    case _: Pause => pause()
    case Flush => flush()
  }

  def reload(): Unit = ()
  def quit(): Unit = ()
  def pause(): Unit = ()
  def flush(): Unit = ()
}
