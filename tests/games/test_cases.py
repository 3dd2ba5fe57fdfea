import pytest

from support.cases import FOLDER, check, read_cases


@pytest.mark.parametrize(
    ("name", "case"),
    [
        pytest.param(path.stem, case, id=f"{path.stem}-{case['name']}")
        for path in sorted(FOLDER.glob("*.jsonl"))
        for case in read_cases(path)
    ],
)
def test_case(name, case):
    check(name, case)
