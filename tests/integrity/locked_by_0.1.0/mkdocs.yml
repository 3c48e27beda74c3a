site_name: A course
site_url: https://example.org/course/
docs_dir: content
site_dir: public
theme:
  name: material
plugins:
  - lessonpress:
      search: false
      run_python: true
      functions: own.py
