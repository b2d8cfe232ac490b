class Format:
    def render(self, rows: list[str]) -> str:
        """Turns rows into a document."""
        raise NotImplementedError


class Csv(Format):
    def render(self, rows: list[str]) -> str:
        return ",".join(rows)


class Lines(Format):
    def render(self, rows: list[str]) -> str:
        return "\n".join(rows)
