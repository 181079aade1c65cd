"""Tells a heading from a name, in a list that comes from a school."""

import re

from accounts.names import fold_for_search

NAME, FIRST_NAME, LAST_NAME = "name", "first name", "last name"
_PERSON, _WHOLE = "person", "whole"

# English, German, French, Dutch and Spanish, and the plainest words of some other languages.
_WORDS = {
    FIRST_NAME: "firstname first givenname forename christianname preferredname vorname rufname prenom "
    "voornaam voornamen roepnaam nombredepila imie fornamn fornavn etunimi",
    LAST_NAME: "lastname last surname familyname nachname familienname zuname nomdefamille nom achternaam "
    "familienaam apellido cognome sobrenome nazwisko prijmeni efternamn efternavn etternavn sukunimi фамилия",
    NAME: "name naam nombre nome navn namn jmeno имя",
    _WHOLE: "full display completo complet vollstandiger voller volledige",
    _PERSON: "children child kid pupil student learner player member participant attendee kinderen kinder "
    "kind schulerinnen schulerin schuler teilnehmer spieler mitglieder mitglied enfant eleve etudiant joueur "
    "membre leerling deelnemer speler alumnoa alumno alumna alumnado estudiante jugador participante",
}
_MEANINGS = {word: meaning for meaning, words in _WORDS.items() for word in words.split()}
_WORD = "|".join(sorted(_MEANINGS, key=len, reverse=True))
_BETWEEN = "s|es|en|n|of|the|and|des|der|und|del|dela|de|du|d|et|van|het|y|legal|official"
_HEADING = re.compile(rf"(?:legal|official)?(?:{_WORD})(?:(?:{_BETWEEN}){{0,3}}(?:{_WORD}))*+(?:s|es|en|n)?")
_TITLE = re.compile(
    r"\b(class|klasse|classe|klas|clase|year|grade|group|gruppe|groupe|groep|grupo|list|lista|roster|register"
    r"|club|\w*liste|\w*lijst)\b|\b(names?|namen|naam|nombres?)\b(?! ?\d)|:( |$)"
)


def name_heading(cell: str) -> str | None:
    """NAME for "Child's name" or "Nom et prénom", FIRST_NAME or LAST_NAME for a part, else None."""
    letters = "".join(filter(str.isalnum, _plain(cell)))
    letters = re.sub(r"(?<=del)nin[oa]a?$|(?<=dela)nina$", "alumno", letters)  # Alone, these two are names.
    if re.fullmatch("(1er|premier)prenom|prenom(1|usuel)", letters):  # French lists have three.
        return FIRST_NAME
    if not _HEADING.fullmatch(letters) or re.search(r" \w\.?$", cell):  # "Student S." has an initial.
        return None
    meanings = {_MEANINGS[word] for word in re.findall(_WORD, letters)} - {_PERSON}
    if meanings == {_WHOLE}:
        return None
    return meanings.pop() if meanings in ({FIRST_NAME}, {LAST_NAME}) else NAME


def may_be_a_title(cell: str) -> bool:
    """Such as "Class 3B", "Who is coming:" or "Girls: 12"."""
    return bool(_TITLE.search(_plain(cell)))


def stands_out(lines: list[str]) -> bool:
    """One word above full names may be a heading, in whatever language."""
    words = [len(line.split()) for line in lines]
    return len(words) > 3 and words[0] == 1 and min(words[1:]) > 1


def _plain(cell: str) -> str:
    """Each name of a long list comes here, and most need no folding."""
    return cell[:100].lower() if cell.isascii() else fold_for_search(cell[:100])
