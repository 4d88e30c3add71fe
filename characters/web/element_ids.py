import re


def id_for(key: str) -> str:
    """Part of an element's id, made from what the element stands for. Safe in a selector and an address."""
    return re.sub(r"[^A-Za-z0-9]", lambda sign: "-" if sign[0] == " " else f"_{ord(sign[0]):x}_", key)
