from formats import Csv, Format


def daily(style: Format) -> str:
    return style.render(["today"])


def yearly() -> str:
    return Csv().render(["€"]) + daily(Csv())
