"""Links for the sample children's parents, one of whom has cried off."""

from accounts.models import Player
from clubs.models import Club
from clubs.parent_links import children_of, give_links
from home.parents.coming import answer_for, evenings_to_come


def involve_parents(club: Club, owner: Player) -> None:
    children = [each.player for each in children_of(club).filter(player__kind=Player.Kind.CHILD)]
    give_links(club, [child.pk for child in children], owner)
    last = [each for each in evenings_to_come(club, children[0]) if not each.has_begun][-1]
    answer_for(club, children[0], last.code, can_come=False)
