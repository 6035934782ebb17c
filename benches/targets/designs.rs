//! Building and checking large designs, and searching for a covering.

use crate::figures::at_most;
use crate::measure::{cost, median, walecki};

pub fn run() {
    let show = |query: &str| median(5, || cost(&mut walecki(&format!("show {query}"))));
    // Only a design that exists has the fact `copies`, so `unknown` cannot pass for speed.
    let prime_squared = show("designs.find shape=C49xC49 fact=copies");
    at_most("C49xC49.s", prime_squared.wall, 0.3);
    let composite = show("designs.find shape=C105xC105 fact=copies");
    at_most("C105xC105.cpu_s", composite.cpu, 2.0);
    at_most("C105xC105.mb", composite.memory, 400.0);
    let bent = show("designs.find shape=P63xP63 fact=copies");
    at_most("P63xP63.s", bent.wall, 1.0);
    at_most("P63xP63.mb", bent.memory, 200.0);
    let class = show("designs.cover shape=P5xP6");
    at_most("cover.cpu_s", class.cpu, 1.0);
}
