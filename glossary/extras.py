"""The optional parts of an install."""


def how_to_install(extra: str) -> str:
    return (
        f'pip install ".[{extra}]" in a checkout of Seamline, or "seamline[{extra}] @ git+URL" with its URL.'
    )
