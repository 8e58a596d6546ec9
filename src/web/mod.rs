//! The table-side page: a small HTTP server, and the page that it embeds. Knows no rules and no game by name.

mod assets;
mod failure;
mod guard;
mod routes;
mod token;

use std::io::ErrorKind::AddrInUse;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::path::Path;
use std::sync::Arc;

use axum::middleware::from_fn_with_state;

use crate::api::Api;
use crate::error::{Error, ErrorKind, Remedy, Result};
use crate::host::native;
use guard::Guard;
pub(crate) use token::Token;

/// A server that has its port, and is not answering yet.
pub(crate) struct Server {
    listener: TcpListener,
    api: Api,
    /// This computer's addresses on the network at start-up, if it is serving there.
    lan: Vec<Ipv4Addr>,
    guard: Guard,
}

impl Server {
    /// `path` is a folder of journals, or one journal. Without `lan`, only this computer can connect.
    pub fn bind(path: &Path, port: u16, lan: bool, token: Token) -> Result<Self> {
        let api = Api::new(native(), path)?;
        let address = if lan { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST };
        let listener = TcpListener::bind((address, port)).map_err(|cause| match cause.kind() {
            AddrInUse => Error::new(ErrorKind::Io, format_args!("port {port} is in use")).with_remedy(Remedy::PickPort),
            _ => failed(cause),
        })?;
        let port = listener.local_addr().map_err(failed)?.port();
        let addresses: fn() -> Result<Vec<Ipv4Addr>> = if lan { lan_addresses } else { || Ok(Vec::new()) };
        Ok(Self { listener, api, lan: addresses()?, guard: Guard { token, port, addresses } })
    }

    /// The page's address on this computer. Like the others, it carries the token.
    pub fn local_link(&self) -> String {
        self.link(Ipv4Addr::LOCALHOST)
    }

    /// Its addresses on the network, the likeliest first.
    pub fn lan_links(&self) -> Vec<String> {
        self.lan.iter().map(|address| self.link(*address)).collect()
    }

    /// Browsers never send the part after `#`, so the token stays out of logs and referrers.
    fn link(&self, address: Ipv4Addr) -> String {
        format!("http://{}/#token={}", SocketAddr::from((address, self.guard.port)), self.guard.token)
    }

    /// Answers until the process is stopped. That loses nothing: a write is on disk before it is acknowledged.
    pub fn run(self) -> Result<()> {
        let guard = Arc::new(self.guard);
        let api = routes::routes(self.api).layer(from_fn_with_state(guard.clone(), guard::require_token));
        let app = assets::page().nest("/api", api).layer(from_fn_with_state(guard, guard::check_site));
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build();
        self.listener.set_nonblocking(true).map_err(failed)?;
        let serve = async { axum::serve(tokio::net::TcpListener::from_std(self.listener)?, app).await };
        runtime.and_then(|runtime| runtime.block_on(serve)).map_err(failed)
    }
}

fn failed(cause: std::io::Error) -> Error {
    Error::new(ErrorKind::Io, format_args!("cannot serve the page: {cause}"))
}

/// Home networks come first, ahead of those that containers and VPNs make.
fn lan_addresses() -> Result<Vec<Ipv4Addr>> {
    let interfaces = if_addrs::get_if_addrs().map_err(failed)?.into_iter();
    let mut addresses: Vec<Ipv4Addr> = interfaces
        .filter_map(|interface| if let IpAddr::V4(address) = interface.ip() { Some(address) } else { None })
        .filter(|address| !address.is_loopback())
        .collect();
    addresses.sort_by_key(|address| (!address.is_private(), address.octets()[0] != 192, *address));
    addresses.dedup();
    Ok(addresses)
}
