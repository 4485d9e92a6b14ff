console.log(`Open ${process.env.SITE_URL} in a browser.`);
