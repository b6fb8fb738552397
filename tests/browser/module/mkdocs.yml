site_name: M99
theme: { name: material, language: fr, font: false }
plugins: [m11, search, m11-search, markdown-exec]
