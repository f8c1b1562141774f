project = "inv-builder demo"
extensions = ["sphinx_ext"]
inv_builder_mapping = {
    "geo": ("../geo/html/", "geo.inv"),
    "widgets": ("../widgets/html/", "widgets.inv"),
}
inv_builder_link_code = True
