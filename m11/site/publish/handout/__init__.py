"""Ce qui se tire du HTML des pages vérifiées : le polycopié, la fiche et les durées de lecture."""
