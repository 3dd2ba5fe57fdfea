"""One line for a package that an adapter needs and that is not installed."""

from importlib import import_module

from tablier.core.errors import TablierError
from tablier.core.language import _


def require_extra(module: str, extra: str) -> None:
    """Raise TablierError unless a module can be imported."""
    try:
        import_module(module)
    except ImportError as error:
        sentence = _("This adapter needs {module}. In Tablier's folder, run: {command}")
        command = f"pip install '.[{extra}]'"
        raise TablierError(sentence.format(module=module, command=command)) from error
