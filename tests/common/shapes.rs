//! A small project with dispatch.

/// `report` calls `Shape.area`, which can run either override. `square_only` can reach no circle.
pub const SHAPES: &[(&str, &str)] = &[
    (
        "shapes.py",
        r#"class Shape:
    def area(self):
        """How much it covers."""


class Circle(Shape):
    def area(self):
        return 3


class Square(Shape):
    def __init__(self, side):
        self.side = side

    def area(self):
        return 4


class Tile(Square):
    def area(self):
        return 1
"#,
    ),
    (
        "app.py",
        r#"import json
from shapes import Shape, Square


def report(shape: Shape):
    return shape.area()


def square_only(square: Square):
    return square.area()


def main():
    report(Square(2))
"#,
    ),
];
