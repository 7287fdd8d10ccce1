"""Text with styles, light enough to lay out a page before anyone knows whether it needs rich."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.style import StyleType


class Text:
    def __init__(self, text: str = "", style: "StyleType" = "") -> None:
        self.spans = [(text, style)]

    @classmethod
    def assemble(cls, *parts: "Text | str | tuple[str, StyleType]") -> "Text":
        whole = cls()
        for part in parts:
            if isinstance(part, Text):
                whole.spans += part.spans
            else:
                whole.spans.append((part, "") if isinstance(part, str) else part)
        return whole

    def __add__(self, other: "Text | str") -> "Text":
        return Text.assemble(self, other)

    @property
    def plain(self) -> str:
        return "".join(text for text, _ in self.spans)

    @property
    def cell_len(self) -> int:
        return cell_len(self.plain)


def cell_len(text: str) -> int:
    """The columns that it takes: two for some characters, and none for others."""
    if text.isascii():
        return len(text)
    from rich import cells

    return cells.cell_len(text)


def chop_cells(text: str, width: int) -> list[str]:
    if cell_len(text) <= width:
        return [text]
    from rich import cells

    return cells.chop_cells(text, width)
