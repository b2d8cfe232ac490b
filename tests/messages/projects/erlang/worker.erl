-module(worker).

sender(Pid) -> gen_server:cast(Pid, {reload, 1}).
passer(Pid) -> Pid ! {pause, self()}.
constant(Pid) -> gen_server:call(Pid, flush).
bystander() -> {reload, flush}.

handle_cast({reload, _Id}, _State) -> reload();
handle_cast({quit, _Why}, _State) -> quit().
handle_call(flush, _From, _State) -> flush().

loop() ->
    receive
        {pause, _From} -> pause();
        quit -> quit()
    end.

reload() -> ok.
quit() -> ok.
pause() -> ok.
flush() -> ok.
