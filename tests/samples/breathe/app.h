/// An application of the geo sample. Its own header is app/geo.h.
namespace app {

/// Wears a geo::Badge, and calls geo::Badge::pin and geo::Pen::draw(float).
/// See also geo::Color, \ref core_api and geo::grouped_over(int).
class Visitor : public geo::Circle {
public:
    /// Has the size of a #GEO_MAX.
    void greet(const geo::Shape &shape, std::string name, uint8_t times);
};

}
