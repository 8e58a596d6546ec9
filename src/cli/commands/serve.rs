use std::path::PathBuf;

use qrcode::render::unicode::Dense1x2;
use qrcode::{EcLevel, QrCode};

use crate::cli::Out;
use crate::error::{Error, Result};
use crate::web::{Server, Token};

/// Play from a phone or a browser, with no account or internet
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  wardiary serve games --lan\n  wardiary serve night.jsonl")]
pub(crate) struct Args {
    /// A folder of journals, or one journal
    #[arg(value_name = "FILE|DIR", default_value = ".")]
    path: PathBuf,
    /// The port to listen on; 0 takes any that is free
    #[arg(long, default_value_t = 1944)]
    port: u16,
    /// Let phones on the same network connect, and print a QR code for them
    #[arg(long)]
    lan: bool,
    /// Make a new token, so that every address printed before stops working
    #[arg(long)]
    new_token: bool,
}

impl Args {
    pub fn run(self, out: &mut Out) -> Result<()> {
        let token = if self.new_token { Token::renewed()? } else { Token::kept()? };
        let server = Server::bind(&self.path, self.port, self.lan, token)?;
        out.line(format_args!("On this computer: {}", server.local_link()))?;
        match server.lan_links().split_first() {
            Some((likeliest, others)) => {
                out.line(format_args!("On a phone:       {likeliest}"))?;
                others.iter().try_for_each(|other| out.line(format_args!("              or: {other}")))?;
                print_qr_code(likeliest, out)?;
                out.line("Anyone on this network who has the address can read and change these games.")?;
            }
            None if self.lan => out.warn("this computer is on no network, so a phone cannot reach it"),
            None => out.line("For a phone, add --lan.")?,
        }
        out.line("Ctrl-C stops the server. Every entry is saved as it is made.")?;
        out.flush()?;
        server.run()
    }
}

/// Cameras want dark on light, so the colours are set where they can be. Elsewhere the terminal is taken to be dark.
fn print_qr_code(link: &str, out: &mut Out) -> Result<()> {
    let code = QrCode::with_error_correction_level(link, EcLevel::L).map_err(Error::input)?;
    let picture = code.render().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build();
    let in_colour = Out::is_interactive() && Out::may_use_colour();
    let (on, off) = if in_colour { ("\x1b[97;40m", "\x1b[0m") } else { ("", "") };
    picture.lines().try_for_each(|line| out.raw(format_args!("{on}{line}{off}")))
}
