import enum

class Reload: pass
class Quit: pass
class Pause: pass
class Op(enum.Enum):
    FLUSH = 1
    DROP = 2

def sender(queue): queue.put(Reload())
def passer(): return Pause()
def constant(queue): queue.put(Op.FLUSH)
def bystander(message): return isinstance(message, Reload) or message == Op.FLUSH

def loop(queue):
    message = queue.get()
    match message:
        case Reload():
            reload()
        case Quit() | Op.DROP:
            quit()
        case Op.FLUSH:
            flush()
    if isinstance(message, (Pause, int)):
        pause()
    elif isinstance(message, Quit):
        quit()

def reload(): pass
def quit(): pass
def pause(): pass
def flush(): pass
