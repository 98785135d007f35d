"""A name's gender and kind, as glossaries and models word them in a note."""

import re
from collections.abc import Mapping
from typing import Literal, TypeVar

Gender = Literal["", "female", "male"]
Kind = Literal["", "person", "place", "group", "term", "title"]
"""A group is a sect, a firm or a people. A title is a form of address, such as Mr or Captain."""

_Trait = TypeVar("_Trait", Gender, Kind)

_GENDERS: dict[Gender, str] = {
    "female": "female f woman girl feminine she 女 女性 女孩 女子 女名 女主 女主角 女性角色 "
    "여성 여자 féminin femme weiblich femenino mujer femminile feminino женский жен женщина kobieta žena",
    "male": "male m man boy masculine he 男 男性 男孩 男子 男名 男主 男主角 男性角色 "
    "남성 남자 masculin homme männlich masculino hombre maschile мужской мужчина mężczyzna muž",
}
_KINDS: dict[Kind, str] = {
    "person": "person character surname nickname 人名 人物 角色 姓氏 인물 인명 personne personnage персонаж",
    "place": "place location city town village country island river 地名 地点 地點 場所 지명 장소 lieu ort",
    "group": "group organization organisation sect clan faction company 组织 組織 门派 門派 势力 조직",
    "term": "term item object ship skill spell technique rank 术语 術語 用語 物品 技能 功法 용어",
    "title": "title honorific 称谓 稱謂 称呼 头衔 頭銜 敬称 호칭 titre titel",
}
_PART_OF_A_NOTE = re.compile(r"[^,;|/()，；、（）。]+")
_OPENS_WITH_GENDER = re.compile(r"(?:fe)?male(?= )")


def gender_in(note: str) -> Gender:
    """From "female, pilot", "female pilot" or "女性", but not from "wife of the male lead"."""
    parts = [found[0] if (found := _OPENS_WITH_GENDER.match(part)) else part for part in _parts(note)]
    return _named(_GENDERS, parts) or ""


def kind_in(note: str) -> Kind:
    return _named(_KINDS, _parts(note)) or ""


def _parts(note: str) -> list[str]:
    return [part.rpartition(":")[2].strip(" .") for part in _PART_OF_A_NOTE.findall(note.lower())]


def _named(words: Mapping[_Trait, str], parts: list[str]) -> _Trait | None:
    """None also where the note names several, as in "male/female"."""
    found = [trait for trait, own in words.items() if not set(own.split()).isdisjoint(parts)]
    return found[0] if len(found) == 1 else None
