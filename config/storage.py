from servestatic.storage import CompressedManifestStaticFilesStorage


class StaticStorage(CompressedManifestStaticFilesStorage):
    # The site's modules import each other by their hashed names, so a phone never mixes two releases.
    patterns = (
        *CompressedManifestStaticFilesStorage.patterns,
        ("js/*.js", ((r'(?P<matched>(?P<word>from|import) "(?P<url>\.[^"]+)";)', '%(word)s "%(url)s";'),)),
    )
