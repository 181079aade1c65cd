from servestatic.storage import CompressedManifestStaticFilesStorage


class StaticStorage(CompressedManifestStaticFilesStorage):
    # The site's modules import each other by their hashed names, so a phone never mixes two releases.
    # The "?" stands for the separator, which on Windows is a backslash.
    patterns = (
        *CompressedManifestStaticFilesStorage.patterns,
        ("js?*.js", ((r'(?P<matched>(?P<word>from|import) "(?P<url>\.[^"]+)";)', '%(word)s "%(url)s";'),)),
    )
