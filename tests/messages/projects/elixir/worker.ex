defmodule Worker do
  def sender(pid), do: GenServer.cast(pid, {:reload, 1})
  def passer(pid), do: send(pid, {:pause, self()})
  def constant(pid), do: GenServer.call(pid, :flush)
  def bystander(), do: {:reload, :flush}

  def handle_cast({:reload, _id}, _state), do: reload()
  def handle_cast({:quit, _why}, _state), do: quit()
  def handle_call(:flush, _from, state) when is_map(state) do
    flush()
  end

  def loop() do
    receive do
      {:pause, _from} -> pause()
      :quit -> quit()
    end
  end

  def reload(), do: nil
  def quit(), do: nil
  def pause(), do: nil
  def flush(), do: nil
end
