from django.urls import path

from stats.api import embed, reference, routes, tokens

urlpatterns = [
    path("api/", reference.reference, name="api_reference"),
    path("api/v1/", routes.api.urls),
    path("clubs/<slug:slug>/api/", tokens.tokens, name="api_tokens"),
    path("clubs/<slug:slug>/api/<int:pk>/revoke/", tokens.revoke, name="api_token_revoke"),
    path("embed/seasons/<int:pk>/", embed.embedded_standings, name="embed_standings"),
    path("embed/leagues/<int:league>/", embed.embedded_standings, name="embed_league"),
]
