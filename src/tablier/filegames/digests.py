"""Tells whether a game's file has been edited in a way that could change its rules."""

import ast
import hashlib
import io
import tokenize

DOCUMENTED = (ast.Module, ast.ClassDef, ast.FunctionDef)


def digest_of(text: str) -> str:
    """Return a hash of sound Python that leaves out comments, docstrings and blank lines.

    It is of the lines, as the tree and the tokens differ from one Python to the next.
    """
    lines = dict(enumerate(text.split("\n"), 1))
    for token in tokenize.generate_tokens(io.StringIO(text).readline):
        if token.type == tokenize.COMMENT:
            row, column = token.start
            lines[row] = lines[row][:column]
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, DOCUMENTED) and ast.get_docstring(node) is not None:
            first, last = node.body[0].lineno, node.body[0].end_lineno or 0
            alone = (
                lines[first].lstrip().startswith(("'", '"')) and lines[last].rstrip()[-1] in "'\""
            )
            lines |= dict.fromkeys(range(first, last + 1) if alone else (), "")
    code = "\n".join(filter(None, map(str.rstrip, lines.values())))
    return hashlib.sha256(code.encode(errors="replace")).hexdigest()[:16]
