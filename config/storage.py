from servestatic.storage import CompressedManifestStaticFilesStorage


class StaticStorage(CompressedManifestStaticFilesStorage):
    # Modules import each other by their hashed names, so a phone never mixes two releases.
    support_js_module_import_aggregation = True
