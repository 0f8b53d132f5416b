//! The pressure solve on equations that were made from their answer.

use freefall_model::scenes::fluid::liquid::padded_len;
use glam::{UVec2, Vec2};

use super::poisson::Poisson;
use super::{Grid, Store};
use crate::check::{Trial, Verdict, expect};

/// Odd, so that coarse cells hang over the edges.
const SIZE: UVec2 = UVec2::new(45, 27);
const ITERATIONS: u32 = 8;

/// Both unknowns of a cell: one smooth, and one that changes from cell to cell too.
fn answer(cell: UVec2) -> Vec2 {
    let Vec2 { x, y } = cell.as_vec2();
    Vec2::new(
        (0.1 * x).cos() * (0.07 * y).cos(),
        (0.2 * x - 0.15 * y).sin() + 0.1 * (2.0 * x + 3.0 * y).sin(),
    )
}

pub async fn pressure(trial: Trial) -> Verdict {
    let gpu = trial.host.gpu();
    let store = Store::new(gpu, SIZE, 0);
    let grid = Grid::new(gpu, SIZE);
    let poisson = Poisson::new(gpu, &store, &grid);
    let cells = || (0..SIZE.y).flat_map(|y| (0..SIZE.x).map(move |x| UVec2::new(x, y)));

    // A full tank that is open at the top. shaders/fluid/liquid/row.wgsl has the form of a row.
    let len = padded_len(SIZE) as usize;
    let (mut rows, mut residuals) = (vec![[0.0; 6]; len], vec![Vec2::ZERO; len]);
    for cell in cells() {
        let (row, residual) = (&mut rows[grid.index(cell)], &mut residuals[grid.index(cell)]);
        let neighbours =
            [cell.wrapping_sub(UVec2::X), cell + UVec2::X, cell.wrapping_sub(UVec2::Y), cell + UVec2::Y];
        for (link, neighbour) in
            row.iter_mut().zip(neighbours).filter(|(_, neighbour)| neighbour.cmplt(SIZE).all())
        {
            *link = 1.0;
            *residual += answer(cell) - answer(neighbour);
        }
        row[4] = f32::from(cell.y + 1 == SIZE.y);
        row[5] = row.iter().sum::<f32>().recip();
        *residual += row[4] * answer(cell);
    }
    poisson.rows.write(0, &rows);
    poisson.residuals.write(0, &residuals);

    trial.compiled().await;
    let mut recorder = gpu.record();
    poisson.solve(&mut recorder, ITERATIONS, None);
    recorder.submit();
    let solution = trial.read(&grid.solution).await?;
    let squared: f32 = cells().map(|cell| solution[grid.index(cell)].distance_squared(answer(cell))).sum();
    expect(&[("error", f64::from(squared / SIZE.element_product() as f32).sqrt(), [0.0, 1e-3])])
}
