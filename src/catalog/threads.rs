//! Computing several results at once.

use std::sync::Mutex;

/// Runs jobs on plain threads and not in the pool. Several entries may wait for one shared
/// computation that uses the pool, and a pool thread that waited for it could be the one it needs.
pub fn on_threads<T: Sync, R: Send>(jobs: &[T], run: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let (pending, done) = (Mutex::new(jobs.iter()), Mutex::new(Vec::new()));
    let next = || pending.lock().expect("taking a job cannot panic").next();
    std::thread::scope(|scope| {
        for _ in 0..jobs.len().min(rayon::current_num_threads()) {
            scope.spawn(|| {
                while let Some(outcome) = next().map(&run) {
                    done.lock().expect("storing an outcome cannot panic").push(outcome);
                }
            });
        }
    });
    done.into_inner().expect("storing an outcome cannot panic")
}
