site_name: M12 · Synthèse
theme: { name: material, language: fr }
plugins:
  - search
  - markdown-exec: { languages: [python] }
  - m11:
      module: M12
      modules:
        M11: { topic: régularisation, url: "https://example.org/m11/" }
      addresses: adresses.txt
markdown_extensions:
  - m11.site.adapters.extension: { module: M12 }
