use std::sync::mpsc::{Receiver, Sender};

enum Command { Reload { id: u32 }, Pause(u32), Flush, Quit }
enum Other { Reload { id: u32 } }

fn sender(tx: Sender<Command>) { tx.send(Command::Reload { id: 1 }).unwrap(); }
fn passer(tx: Sender<Command>) { let command = Command::Pause(1); tx.send(command).unwrap(); }
fn constant(tx: Sender<Command>) { tx.send(Command::Flush).unwrap(); }
fn bystander(tx: Sender<Other>, command: Command) -> bool {
    tx.send(Other::Reload { id: 1 }).unwrap();
    matches!(command, Command::Pause(_)) || command == Command::Flush
}

fn run(rx: Receiver<Command>) {
    match rx.recv() {
        Ok(Command::Reload { id }) => reload(id),
        Ok(Command::Quit) | Err(_) => quit(),
        Ok(Command::Flush) => flush(),
        _ => {}
    }
    if let Ok(Command::Pause(_)) = rx.recv() { pause() } else { quit() }
}

fn reload(id: u32) {}
fn quit() {}
fn pause() {}
fn flush() {}
