project = "inv-builder demo"
extensions = ["inv_builder"]
inv_builder_mapping = {
    "geo": {"url": "../geo/html/", "source": "geo.inv", "search": True},
    "widgets": {"url": "../widgets/html/", "source": "widgets.inv", "search": True},
}
inv_builder_link_code = True
