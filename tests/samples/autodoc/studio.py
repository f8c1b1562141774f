import pygeo


class Plate(pygeo.Circle):
    """A dish."""

    def paint(self, pen: pygeo.Pen, badge):
        """Decorate it.

        Args:
            badge (pygeo.Badge): what to show.
        """
