//! Each step of a move on both storages, with one thread and with all.

use std::hint::black_box;

use criterion::Criterion;
use topsy_turvy::internals::FilledBoard;
use topsy_turvy::topsy::{Setup, Storage};

type Step = fn(&mut FilledBoard);

const STEPS: [(&str, Step); 6] = [
    ("drop and undo", FilledBoard::drop_and_undo),
    ("disarray, cells", FilledBoard::disarray_cells),
    ("disarray, whole", |board| _ = black_box(board.disarray())),
    ("offset and undo", FilledBoard::offset_and_undo),
    ("lines, one cell", |board| _ = black_box(board.lines_through_a_cell())),
    ("lines, whole board", |board| _ = black_box(board.all_lines())),
];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut criterion = Criterion::default().configure_from_args();
    // Full but for one cell, and last a large board that is mostly empty.
    let boards = [(8, 63), (62, 62 * 62 - 1), (1024, 1024 * 1024 - 1), (1024, 40_000)];
    for ((side, pieces), storage) in
        boards.into_iter().flat_map(|board| [(board, Storage::Bits), (board, Storage::Matrix)])
    {
        // So long a run that the random board has no line to collect.
        let setup = Setup::new(side, side, side)?.with_storage(storage);
        let (cells, ages) = FilledBoard::new(setup, pieces).heap_bytes();
        println!("{side}x{side}, {pieces} pieces, {storage:?}: {cells} bytes of cells, {ages} of ages");
        for ((name, step), threads) in
            STEPS.into_iter().flat_map(|step| [(step, 1), (step, rayon::current_num_threads())])
        {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
            let mut board = FilledBoard::new(setup, pieces);
            criterion.bench_function(
                &format!("{name}/{side}, {pieces} pieces/{storage:?}/{threads} threads"),
                |bencher| {
                    bencher.iter_custom(|times| {
                        pool.install(|| {
                            let start = std::time::Instant::now();
                            for _ in 0..times {
                                step(black_box(&mut board));
                            }
                            start.elapsed()
                        })
                    });
                },
            );
        }
    }
    criterion.final_summary();
    Ok(())
}
