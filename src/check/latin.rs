//! Checks a Latin hypercube. Its cells are listed with the last coordinate running fastest, and
//! coordinates and symbols count from 0.

use super::Established;

/// What the checker established of a hypercube.
#[derive(Debug, Clone)]
pub struct Hypercube {
    pub exists: Established,
    pub cells: Established,
    pub lines: Established,
}

/// Why a list of symbols is not a Latin hypercube.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Rejection {
    #[error("{found} cells do not make a hypercube of order {order} and dimension {dimension}")]
    Size { order: usize, dimension: u32, found: usize },
    #[error("the line from cell {start} in steps of {step} lacks the symbol {symbol}")]
    Lacks { start: usize, step: usize, symbol: usize },
}

/// Accepts if every line parallel to an axis holds each of `order` symbols.
pub fn hypercube(order: usize, dimension: u32, symbols: &[usize]) -> Result<Hypercube, Rejection> {
    if order == 0 || order.checked_pow(dimension) != Some(symbols.len()) {
        return Err(Rejection::Size { order, dimension, found: symbols.len() });
    }
    let (mut seen, mut lines) = (vec![false; order], 0);
    for step in (0..dimension).map(|axis| order.pow(axis)) {
        for start in (0..symbols.len()).filter(|cell| (cell / step).is_multiple_of(order)) {
            seen.fill(false);
            let line = symbols[start..].iter().step_by(step).take(order);
            line.filter(|&&symbol| symbol < order).for_each(|&symbol| seen[symbol] = true);
            if let Some(symbol) = seen.iter().position(|&present| !present) {
                return Err(Rejection::Lacks { start, step, symbol });
            }
            lines += 1;
        }
    }
    let exists = Established::new("exists", "each line parallel to an axis holds every symbol");
    Ok(Hypercube { cells: exists.count(symbols.len()), lines: exists.count(lines), exists })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_along_any_axis_is_found() {
        assert!(hypercube(2, 3, &[0, 1, 1, 0, 1, 0, 0, 1]).is_ok());
        let lacks = |start, step, symbol| Some(Rejection::Lacks { start, step, symbol });
        assert_eq!(hypercube(2, 3, &[0, 1, 1, 0, 1, 0, 0, 2]).err(), lacks(6, 1, 1));
        assert_eq!(hypercube(2, 3, &[0, 1, 0, 1, 1, 0, 1, 0]).err(), lacks(0, 2, 1));
        assert_eq!(hypercube(2, 3, &[0, 1, 1, 0, 0, 1, 1, 0]).err(), lacks(0, 4, 1));
    }

    #[test]
    fn the_size_must_fit() {
        let rejection = Rejection::Size { order: 2, dimension: 3, found: 4 };
        assert_eq!(hypercube(2, 3, &[0, 1, 1, 0]).err(), Some(rejection));
    }
}
