site_name: Inside a language model
site_description: Seven lessons that build a small language model from its parts, with the arithmetic checked.
site_url: !ENV [SITE_URL, "https://example.org/lessonpress/"]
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
  - lessonpress:
      bibliography: references.bib
      constants: # The full-size model, and the accelerator that runs it.
        vocabulary: 48,000
        width: 2,048
        layers: 24
        heads: 16
        head_width: 128
        context: 4,096
        parameters: 1.3 billion
        value_bytes: 2 bytes
        peak: 200 trillion operations a second
      outline:
        - From text to vectors:
            - tokenizer
            - embedding-table
            - position-representation
        - Attention and memory:
            - self-attention
            - high-bandwidth-memory
        - Training:
            - reverse-mode-differentiation
            - tiny-language-model
