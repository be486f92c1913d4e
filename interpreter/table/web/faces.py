"""The faces and backs of cards, as the page is sent them. Pictures go by their digests."""

from typing import Any

from ...language.definition import Definition
from ...language.files.colours import colour_in
from ...language.files.face import OTHERWISE
from ...language.files.roles import PICTURE_FILE
from ...language.files.wording import Run
from ..faces import Face, spoken


def face_for_the_page(face: Face, definition: Definition, pictures: dict[str, str]) -> dict[str, Any]:
    def shown(run: Run) -> dict[str, Any]:
        icon = pictures.get(definition.layout.icons[run.text].text) if run.is_icon else None
        return {"text": run.text} | {
            k: v for k, v in {"bold": run.is_bold, "italic": run.is_italic, "icon": icon}.items() if v
        }

    return vars(face) | {
        "text": face.text,
        "stats": [stat._asdict() | {"key": spoken(stat.key)} for stat in face.stats],
        "wording": list(map(shown, face.wording)),
        "flavour": list(map(shown, face.flavour)),
        "picture": pictures.get(face.picture or ""),
    }


def backs_for_the_page(definition: Definition, pictures: dict[str, str]) -> dict[str, dict[str, str | None]]:
    """Only those of whole decks. A back that goes by a card's own words would tell more than a seat's view does."""
    return {
        key: {"picture": pictures.get(node.text)} if PICTURE_FILE.fullmatch(node.text) else {"colour": colour_in(node)}
        for key, node in definition.layout.backs.items()
        if key in (OTHERWISE, *definition.lists.decks)
    }
