# The OpenAPI description of a site's static files. A build fills in the title and the server's URL.
openapi: 3.1.0
info:
  title:
  description: Static files that need no key. Start at the catalogue.
  version: "1"
servers:
  - url:
paths:
  /agents/index.json:
    get:
      operationId: getCatalogue
      summary: Every lesson with its hashes
      parameters: []
      responses:
        "200":
          description: Every lesson with its hashes
          content:
            application/json: {schema: {$ref: ../schemas/catalogue.schema.json}}
        "404": &missing
          description: The site has no such file
  /agents/index/{page}.json:
    get:
      operationId: getCataloguePage
      summary: Part of a long catalogue
      parameters:
        - name: page
          in: path
          required: true
          description: From a page's url in the catalogue.
          schema: {type: string}
      responses:
        "200":
          description: Part of a long catalogue
          content:
            application/json: {schema: {$ref: ../schemas/catalogue-page.schema.json}}
        "404": *missing
  /agents/publications/{id}.json:
    get:
      operationId: getRecord
      summary: A lesson's record
      parameters:
        - name: id
          in: path
          required: true
          description: A lesson's id, from the catalogue.
          schema: {type: string}
      responses:
        "200":
          description: A lesson's record
          content:
            application/json: {schema: {$ref: ../schemas/record.schema.json}}
        "404": *missing
  /agents/publications/{id}.md:
    get:
      operationId: getMarkdown
      summary: Exactly the record's content
      parameters:
        - name: id
          in: path
          required: true
          description: A lesson's id, from the catalogue.
          schema: {type: string}
      responses:
        "200":
          description: Exactly the record's content
          content:
            text/markdown: {}
        "404": *missing
  /lesson-data/{artifact}.json:
    get:
      operationId: getLessonData
      summary: A lesson's equations, symbols, quiz and claims
      parameters:
        - name: artifact
          in: path
          required: true
          description: From a lesson's artifactUrl in the catalogue.
          schema: {type: string}
      responses:
        "200":
          description: A lesson's equations, symbols, quiz and claims
          content:
            application/json: {schema: {$ref: ../schemas/lesson-data.schema.json}}
        "404": *missing
  /manifest.json:
    get:
      operationId: getManifest
      summary: The length and SHA-256 of every other file
      parameters: []
      responses:
        "200":
          description: The length and SHA-256 of every other file
          content:
            application/json: {schema: {$ref: ../schemas/manifest.schema.json}}
        "404": *missing
  /manifest.json.sig:
    get:
      operationId: getSignature
      summary: The manifest's Ed25519 signature, if it is signed
      parameters: []
      responses:
        "200":
          description: The manifest's Ed25519 signature, if it is signed
          content:
            application/octet-stream: {}
        "404": *missing
  /llms.txt:
    get:
      operationId: getGuide
      summary: The lessons by topic, in the format of llmstxt.org
      parameters: []
      responses:
        "200":
          description: The lessons by topic, in the format of llmstxt.org
          content:
            text/plain: {}
        "404": *missing
  /llms-full.txt:
    get:
      operationId: getFullText
      summary: All lessons, or the files that hold them
      parameters: []
      responses:
        "200":
          description: All lessons, or the files that hold them
          content:
            text/plain: {}
        "404": *missing
  /agents/full/{part}.txt:
    get:
      operationId: getFullTextPart
      summary: A topic of a long course
      parameters:
        - name: part
          in: path
          required: true
          description: From a link in llms-full.txt.
          schema: {type: string}
      responses:
        "200":
          description: A topic of a long course
          content:
            text/plain: {}
        "404": *missing
  /schemas/{name}.schema.json:
    get:
      operationId: getSchema
      summary: A JSON Schema (2020-12)
      parameters:
        - name: name
          in: path
          required: true
          description: Such as record or catalogue.
          schema: {type: string}
      responses:
        "200":
          description: A JSON Schema (2020-12)
          content:
            application/json: {}
        "404": *missing
