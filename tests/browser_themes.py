"""Theme settings that browser tests share."""

LIGHT_AND_DARK = """
    features: [navigation.instant]
    palette:
      - {media: "(prefers-color-scheme: light)", scheme: default, toggle: {icon: material/sun-angle, name: Dark}}
      - {media: "(prefers-color-scheme: dark)", scheme: slate, toggle: {icon: material/moon-new, name: Light}}
"""  # noqa: E501
