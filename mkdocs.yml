site_name: M11 · Contraintes et régularisation
site_description: Module M11 du cours Mastering AI. Lagrange, KKT, Lasso, SVM et AdamW, avec des nombres recalculés à chaque construction.
# The public address, sub-path included. Pages link relatively and work without it.
site_url: !ENV [M11_SITE_URL, ""]
copyright: Mastering AI · Required Maths · Semaine 4 (optimisation) · Module M11

nav:
  - Accueil: index.md
  - Cours:
      - 1. Multiplicateurs de Lagrange: cours/lagrange.md
      - 2. Conditions KKT: cours/kkt.md
      - 3. Pénalité ou contrainte: cours/penalite-contrainte.md
      - 4. Géométrie de L₁ et L₂: cours/geometrie.md
      - 5. Seuillage doux: cours/seuillage.md
      - 6. SVM et vecteurs de support: cours/svm.md
      - 7. Weight decay et AdamW: cours/adamw.md
      - 8. Chemin de régularisation: cours/chemin.md
  - Pratique:
      - Exercices: pratique/exercices.md
      - Travaux pratiques: pratique/tp.md
      - Corrigé du carnet: pratique/tp-corrige.ipynb
      - Données réelles: pratique/donnees-reelles.md
      - Bilan et quiz: pratique/bilan.md
  - Référence:
      - Fiche de révision: reference/fiche.md
      - Conventions: reference/conventions.md
      - Glossaire: reference/glossaire.md
      - Le paquet m11: reference/api.md
      - Vérifications: reference/verification.md
      - Liens vers ce module: reference/liens.md
      - Le projet: projet/index.md

not_in_nav: /projet/

exclude_docs: |
  /assets/apercu.png

theme:
  name: material
  language: fr
  font: false
  favicon: assets/icon.svg
  icon:
    logo: material/rhombus-outline
  palette:
    - media: "(prefers-color-scheme)"
      toggle: { icon: material/brightness-auto, name: Passer au thème clair }
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle: { icon: material/brightness-7, name: Passer au thème sombre }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle: { icon: material/brightness-4, name: Suivre le thème du système }
  features:
    - navigation.footer
    - navigation.sections

extra_css: [assets/course-map.css, assets/own-table/form.css]

extra:
  generator: false

plugins:
  - m11:
      module: M11
      # Imported while MkDocs loads the plugins below, which is why m11 comes first.
      preload: [sklearn.linear_model]
      addresses: reference/adresses.txt
      notebook: { exercises: pratique/exercices.md, page: pratique/tp.md, package: m11 }
      glossary: reference/glossaire.md
      # Any other warning fails the build. This one is scikit-learn's, and changes no result.
      expected_warnings: ["'C' was deprecated in version 1.10"]
      # The other modules of the course. Give one a `url` and each mention of it becomes a link.
      modules:
        M1: { topic: normes }
        M3: { topic: vecteurs propres et PCA }
        M4: { topic: gradients }
        M6: { topic: convexité et Taylor }
        M8: { topic: lois a priori }
        M9: { topic: données du fil rouge }
        M10: { topic: descente de gradient }
        M12: { topic: synthèse }
        partie 14: { topic: préparation des features }
        partie 18: { topic: validation croisée }
        partie 19: { topic: importance des features }
        partie 22: { topic: réseaux de neurones }
  - search
  - m11-search
  - m11-reader:
      package: m11
      pyodide: !ENV M11_PYODIDE_URL
  - m11-handout:
      file: m11-cours.html
      pages: [cours/, pratique/exercices/, pratique/bilan/]
      appendix: [reference/glossaire/]
  - mkdocstrings:
      locale: fr
      handlers:
        python:
          options:
            heading_level: 3
            show_root_heading: true
            show_source: false
            show_bases: false
            show_labels: false
            members_order: source
            filters: ["!^_"]
            docstring_section_style: list
  - markdown-exec:
      languages: [python]
  # It lays out the solved notebook, whose cells have already run as the blocks of the exercises page.
  - mkdocs-jupyter:
      include: [tp-corrige.ipynb]
      ignore: ["*.md", "*.py"]
      ignore_h1_titles: true
      cache: false

validation:
  omitted_files: warn

# The plugin brings its own extensions and removes this one. A tool that ignores plugins, such as Zensical,
# meets it and stops, so that nothing unverified is published.
markdown_extensions:
  - m11.site.adapters.extension
