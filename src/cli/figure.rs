//! The options for figures, which `show` and `export` share.

use crate::catalog::{Format, Refusal};
use crate::scene::{Look, Width};

#[derive(clap::Args)]
#[command(next_help_heading = "Figures")]
pub struct FigureOptions {
    /// Scale to this width, such as 85mm or 240pt
    #[arg(long, value_name = "LENGTH")]
    width: Option<Width>,
    /// The resolution of a PNG, in pixels per inch [default: 192]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(36..=2400))]
    dpi: Option<u32>,
    /// Use greys and dashes in place of colours
    #[arg(long, alias = "gray")]
    grey: bool,
}

impl FigureOptions {
    /// Refuses the options if none of the formats is a figure's.
    pub fn look(&self, formats: &[Format]) -> Result<Look, Refusal> {
        let Self { width, dpi, grey } = *self;
        let given = width.is_some() || dpi.is_some() || grey;
        if given && !formats.iter().any(|format| format.is_picture()) {
            return Err(Refusal::call("--width, --dpi and --grey apply only to figures")
                .hint("add --format svg, png, pdf or tikz"));
        }
        Ok(Look { width, dpi, grey })
    }
}
