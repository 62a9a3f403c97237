//! Breadth-first search from all exits at once.

use std::collections::VecDeque;
use std::io::Read;

fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let rows: Vec<&str> = text.split_whitespace().skip(2).collect();
    // With a wall after each row, cells can be numbered without a step wrapping round.
    let stride = rows[0].len() + 1;
    let plan = rows.join("#").into_bytes();

    let mut queue: VecDeque<usize> = (0..plan.len()).filter(|&cell| plan[cell] == b'X').collect();
    let mut seconds = vec![u32::MAX; plan.len()];
    for &exit in &queue {
        seconds[exit] = 0;
    }
    while let Some(cell) = queue.pop_front() {
        for &next in &[cell.wrapping_sub(stride), cell.wrapping_sub(1), cell + 1, cell + stride] {
            if next < plan.len() && plan[next] != b'#' && seconds[next] == u32::MAX {
                seconds[next] = seconds[cell] + 1;
                queue.push_back(next);
            }
        }
    }

    let people = (0..plan.len()).filter(|&cell| plan[cell] == b'P');
    match people.map(|cell| seconds[cell]).max().unwrap() {
        u32::MAX => println!("trapped"),
        last => println!("{}", last),
    }
}
