"""A pytest plugin that writes which functions each test ran to the file named by RECORD_CALLS."""

import inspect
import json
import os
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from types import CodeType

import pytest

RAN: dict[str, set[CodeType]] = defaultdict(set)


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_protocol(item: pytest.Item) -> Iterator[None]:
    codes = RAN[item.nodeid.partition("[")[0]]
    sys.setprofile(lambda frame, _event, _argument: codes.add(frame.f_code))
    yield
    sys.setprofile(None)


def pytest_sessionfinish() -> None:
    source = Path("src").resolve()

    def functions(codes: set[CodeType]) -> list[str]:
        named = (code for code in codes if code.co_flags & inspect.CO_OPTIMIZED and not code.co_name.startswith("<"))
        own = (code for code in named if Path(code.co_filename).is_relative_to(source))
        return [f"{os.path.relpath(code.co_filename)}:{code.co_firstlineno}" for code in own]

    Path(os.environ["RECORD_CALLS"]).write_text(json.dumps({test: functions(codes) for test, codes in RAN.items()}))
