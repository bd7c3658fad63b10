//! Generated levels of triangles: a city, and a square with pillars.

use surefoot::Point;

use super::level::{Ground, Level, Settings};
use crate::measure::Random;

/// The metres from one street to the next.
const BLOCK: f32 = 24.0;

#[derive(Default)]
struct Builder {
    vertices: Vec<Point>,
    triangles: Vec<[u32; 3]>,
}

impl Builder {
    /// A box that stands on the ground, turned by an angle. With no height it is only its top.
    fn add(&mut self, [x, z]: [f32; 2], [width, depth]: [f32; 2], height: f32, angle: f32) {
        let (first, (sine, cosine)) = (self.vertices.len() as u32, angle.sin_cos());
        for y in [height, 0.0] {
            let corners =
                [[-0.5, -0.5], [-0.5, 0.5], [0.5, 0.5], [0.5, -0.5]].map(|[u, v]| [u * width, v * depth]);
            self.vertices
                .extend(corners.map(|[u, v]| [x + u * cosine - v * sine, y, z + u * sine + v * cosine]));
        }
        let walls =
            (0..4).filter(|_| height > 0.0).map(|side| [side, side + 4, (side + 1) % 4 + 4, (side + 1) % 4]);
        let faces = walls.chain([[0, 1, 2, 3]]).map(|face| face.map(|corner| first + corner));
        self.triangles.extend(faces.flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]));
    }

    fn finish(self, name: &'static str, vaults: Vec<Point>) -> Level {
        Level::new(
            name,
            Ground::Triangles { vertices: self.vertices, triangles: self.triangles },
            Settings::DEMO,
            vaults,
        )
    }
}

/// So many blocks along each side. Each has buildings or is a park; kiosks and some walls stand in the streets.
pub fn city(blocks: usize) -> Level {
    let (mut builder, mut random, mut roofs) = (Builder::default(), Random(3), Vec::new());
    let width = blocks as f32 * BLOCK;
    builder.add([width / 2.0; 2], [width; 2], 0.0, 0.0);
    for [x, z] in
        (0..blocks * blocks).map(|block| [block % blocks, block / blocks].map(|index| index as f32 * BLOCK))
    {
        let is_park = random.below(5) == 0;
        for [u, v] in [[8.0, 8.0], [8.0, 17.0], [17.0, 8.0], [17.0, 17.0]] {
            let size =
                [(); 2].map(|()| if is_park { random.between(0.5, 2.0) } else { random.between(5.0, 9.5) });
            let (height, angle) = (
                random.between(4.0, 12.0),
                if random.below(3) == 0 { random.between(0.0, 1.5) } else { 0.0 },
            );
            builder.add([x + u, z + v], size, height, angle);
            roofs.extend((!is_park).then_some([x + u, height, z + v]));
        }
        builder.add([x + random.between(2.0, 22.0), z + 1.0], [1.5, 1.0], 2.5, random.between(0.0, 3.0));
        if random.below(6) == 0 {
            builder.add([x + 0.5, z + 8.0], [9.0, 0.4], 2.5, 0.0);
        }
    }
    builder.finish("city", roofs)
}

/// A square so many metres wide, with a pillar every 12 m.
pub fn square(width: f32) -> Level {
    let (mut builder, rows) = (Builder::default(), (width / 12.0) as usize);
    builder.add([width / 2.0; 2], [width; 2], 0.0, 0.0);
    for pillar in 0..rows * rows {
        builder.add(
            [pillar % rows, pillar / rows].map(|index| 6.0 + 12.0 * index as f32),
            [1.5; 2],
            3.0,
            pillar as f32,
        );
    }
    builder.finish("square", Vec::new())
}
