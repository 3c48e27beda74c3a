site_name: @SITE_NAME@
# The address that the site will have. Records state it as theirs.
site_url: !ENV [SITE_URL, "https://example.org/"]
docs_dir: content
site_dir: public

theme:
  name: material
  features:
    - navigation.sections
    - navigation.top
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      toggle:
        icon: material/weather-night
        name: Switch to dark mode
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      toggle:
        icon: material/weather-sunny
        name: Switch to light mode

plugins:
  - lessonpress
