"""Django's admin, for the site's owner. Each change goes through the actions that the pages use."""

from accounts.models import Player, User
from clubs.models import Club
from games.models import Match
from home.admin.clubs import ClubAdmin
from home.admin.matches import MatchAdmin
from home.admin.people import PlayerAdmin, UserAdmin
from home.admin.signup import SignupRuleAdmin
from home.admin.sites import OwnersSite
from home.models import SignupRule

site = OwnersSite()
site.disable_action("delete_selected")
site.register(User, UserAdmin)
site.register(Player, PlayerAdmin)
site.register(Club, ClubAdmin)
site.register(Match, MatchAdmin)
site.register(SignupRule, SignupRuleAdmin)
